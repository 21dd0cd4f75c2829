import{l as e}from"./part-ZTDE74YF.js";var p=e(void 0);export{p as a};

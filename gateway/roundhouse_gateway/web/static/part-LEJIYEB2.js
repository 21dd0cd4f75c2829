import{l as e}from"./part-TJLK7NJJ.js";var p=e(void 0);export{p as a};

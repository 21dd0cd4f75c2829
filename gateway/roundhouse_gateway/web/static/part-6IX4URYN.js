import{l as e}from"./part-URL5GCUE.js";var p=e(void 0);export{p as a};

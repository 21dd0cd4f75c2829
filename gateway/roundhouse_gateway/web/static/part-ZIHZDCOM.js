import{l as e}from"./part-B7N4Y5KL.js";var p=e(void 0);export{p as a};

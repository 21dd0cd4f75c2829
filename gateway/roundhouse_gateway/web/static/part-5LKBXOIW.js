import{l as e}from"./part-Y6CHXAG6.js";var p=e(void 0);export{p as a};

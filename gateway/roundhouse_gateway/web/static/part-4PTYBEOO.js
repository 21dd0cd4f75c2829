import{l as e}from"./part-PY3AN7YU.js";var p=e(void 0);export{p as a};

import{k as t}from"./part-REFDCGB5.js";var i=t(void 0);export{i as a};

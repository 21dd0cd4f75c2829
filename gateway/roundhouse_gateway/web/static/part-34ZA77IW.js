import{k as t}from"./part-PPSEU5VW.js";var i=t(void 0);export{i as a};

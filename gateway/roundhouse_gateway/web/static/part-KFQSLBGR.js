import{k as t}from"./part-WZANXH66.js";var i=t(void 0);export{i as a};

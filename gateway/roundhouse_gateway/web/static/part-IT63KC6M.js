import{k as t}from"./part-6GXAKQBI.js";var i=t(void 0);export{i as a};

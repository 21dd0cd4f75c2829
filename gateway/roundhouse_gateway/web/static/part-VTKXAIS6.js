import{k as t}from"./part-BRQQC2IL.js";var i=t(void 0);export{i as a};

import{k as t}from"./part-I2V55PZP.js";var i=t(void 0);export{i as a};

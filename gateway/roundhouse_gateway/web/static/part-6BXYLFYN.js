import{k as t}from"./part-YGL5W2BE.js";var i=t(void 0);export{i as a};

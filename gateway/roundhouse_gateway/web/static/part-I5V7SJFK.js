import{a as n}from"./part-7GAODM34.js";import"./part-N6DPQ2GC.js";function a(e){return n("div",{class:"page"})}export{a as default};

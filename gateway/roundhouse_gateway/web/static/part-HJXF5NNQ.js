import{a}from"./part-7GAODM34.js";import"./part-N6DPQ2GC.js";function e(n){return a("div",{class:"page"})}export{e as default};

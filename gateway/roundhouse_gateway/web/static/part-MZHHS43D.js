import{a as e}from"./part-7GAODM34.js";import"./part-N6DPQ2GC.js";function a(){return e("div",{class:"page"})}export{a as default};

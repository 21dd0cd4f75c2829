import{s as t}from"./part-BRQQC2IL.js";function p({tone:o,class:n,...r}){return t("button",{type:"button",class:["button",o,n].filter(Boolean).join(" "),...r})}export{p as a};

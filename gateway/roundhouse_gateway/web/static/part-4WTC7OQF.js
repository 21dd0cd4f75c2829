import{j as t}from"./part-ZTDE74YF.js";function p({tone:o,class:n,...r}){return t("button",{type:"button",class:["button",o,n].filter(Boolean).join(" "),...r})}export{p as a};

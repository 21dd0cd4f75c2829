import{j as t}from"./part-PY3AN7YU.js";function p({tone:o,class:n,...r}){return t("button",{type:"button",class:["button",o,n].filter(Boolean).join(" "),...r})}export{p as a};

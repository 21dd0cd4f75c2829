async function t(e){if(!e)return!1;e.select();try{return await navigator.clipboard.writeText(e.value),!0}catch{return document.execCommand("copy")}}export{t as a};

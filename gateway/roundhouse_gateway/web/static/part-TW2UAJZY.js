var s={phrases:{},names:{},texts:{}};export{s as translation};

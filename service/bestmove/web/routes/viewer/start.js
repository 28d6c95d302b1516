SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#viewer",
  deepLinking: true,
  tryItOutEnabled: true,
  // The default sends the document to an outside validator.
  validatorUrl: null,
});

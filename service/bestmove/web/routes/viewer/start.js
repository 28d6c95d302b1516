// Swagger UI takes JSON Lines for JSON, and would send their example as one quoted string.
const jsonLinesAreText = () => ({
  afterLoad() {
    const sample = this.fn.getSampleSchema;
    this.fn.getSampleSchema = (schema, type, ...rest) =>
      sample(schema, type === "application/x-ndjson" ? "text/plain" : type, ...rest);
  },
});

SwaggerUIBundle({
  plugins: [jsonLinesAreText],
  url: "openapi.json",
  dom_id: "#viewer",
  deepLinking: true,
  tryItOutEnabled: true,
  // The default sends the document to an outside validator.
  validatorUrl: null,
});

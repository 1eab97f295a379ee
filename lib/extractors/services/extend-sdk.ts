// The SDK is CommonJS, whose names a bundler keeps only for a static import.
export { ExtendClient } from "extend-ai";

/** build.ts inlines a picture as base64. */
declare module "*.png" {
  const base64: string;
  export default base64;
}

declare module "*.css";

// Builds the page into dist/, which is committed so that `cargo install` needs no Node.
import { build } from "esbuild";

await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/index.html", out: "index" },
    { in: "src/icon.svg", out: "icon" },
  ],
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome111", "firefox115", "safari16.4"],
  logLevel: "warning",
});

import type { NextConfig } from "next";

export default {
  // Lets a second build, or a second development server, run beside the first.
  distDir: process.env.NEXT_DIST_DIR ?? ".next",
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
  // No page has an image to resize, so that door stays shut.
  images: { unoptimized: true },
  // "npm run check" checks the types.
  typescript: { ignoreBuildErrors: true },
  // A page costs memory only once somebody has opened it.
  experimental: { preloadEntriesOnStart: false },
} satisfies NextConfig;

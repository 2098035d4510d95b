import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import type { Metadata, Viewport } from "next";
import type { ReactNode } from "react";
import { App } from "@/components/shell/app";
import "./globals.css";

// Each page is drawn per request, so that its scripts carry that request's nonce.
export const dynamic = "force-dynamic";

export const metadata: Metadata = {
  description: "Run a PayPal account by chatting. The model proposes; a person releases the money.",
  robots: { index: false },
  formatDetection: { telephone: false, email: false, address: false },
};

export const viewport: Viewport = {
  viewportFit: "cover",
  interactiveWidget: "resizes-content",
  themeColor: [
    { media: "(prefers-color-scheme: light)", color: "#ffffff" },
    { media: "(prefers-color-scheme: dark)", color: "#121217" },
  ],
};

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en" className={`${GeistSans.variable} ${GeistMono.variable}`}>
      <head>
        {/* Not in the metadata, which Next takes down between pages: a browser then asks for /favicon.ico. */}
        <link rel="icon" href="/icon.svg" />
      </head>
      <body>
        <App>{children}</App>
      </body>
    </html>
  );
}

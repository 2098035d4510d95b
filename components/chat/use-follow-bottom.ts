import { useEffect, useRef } from "react";

const NEAR_PX = 80;

/** Keeps the end of a growing thread in view, until the reader scrolls up or opens something in it. */
export function useFollowBottom(enabled: boolean) {
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);

  useEffect(() => {
    if (!enabled || !content.current) return;
    const page = document.documentElement;
    const stopped = new AbortController();
    const { signal } = stopped;
    let lastY = scrollY;
    function onScroll() {
      const isNear = page.scrollHeight - scrollY - innerHeight < NEAR_PX;
      if (isNear || scrollY < lastY) following.current = isNear;
      lastY = scrollY;
    }
    function onClick({ target }: MouseEvent) {
      if (target instanceof Element && target.closest("summary, button")) following.current = false;
    }
    addEventListener("scroll", onScroll, { signal });
    content.current.addEventListener("click", onClick, { signal });
    const observer = new ResizeObserver(() => following.current && scrollTo(0, page.scrollHeight));
    observer.observe(content.current);
    return () => {
      stopped.abort();
      observer.disconnect();
    };
  }, [enabled]);

  return {
    content,
    follow() {
      following.current = true;
    },
  };
}

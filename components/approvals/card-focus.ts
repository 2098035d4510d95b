let awaited: string | undefined;

/** Moves the focus to a card: now, or as soon as it is drawn. */
export function focusCard(id: string): void {
  const card = document.querySelector<HTMLElement>(`[data-action="${id}"]`);
  awaited = card ? undefined : id;
  card?.focus();
}

export function cardDrawn(id: string): void {
  if (id === awaited) focusCard(id);
}

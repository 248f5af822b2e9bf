// localStorage, which a browser may refuse or find full. The page then keeps things for as long as it is open.

const PREFIX = "minefinder/";
const unsaved = new Map<string, string | null>();

export function load(name: string): string | null {
  try {
    return unsaved.has(name) ? (unsaved.get(name) ?? null) : localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/** Stores `text`, or with none removes `name`, and says whether that will outlast the page. */
export function store(name: string, text: string | null): boolean {
  try {
    if (text === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, text);
    return false;
  }
}

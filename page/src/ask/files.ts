// The files that were asked about. The last few are kept on the device, so that Back and reload can show them again.

const MOST_KEPT = 5;
const LARGEST_KEPT = 30e6;
const SHELF = "files";

const inMemory = new Map<string, Blob>();
let decoded: { id: string; bitmap: Promise<ImageBitmap | undefined> } | undefined;

function done<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error("IndexedDB refused"));
  });
}

/** Gives nothing if the browser refuses, as it may in a private window. The address still holds the position. */
async function withShelf<T>(work: (shelf: IDBObjectStore) => Promise<T>): Promise<T | undefined> {
  try {
    const opening = indexedDB.open("minefinder", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
    const database = await done(opening);
    const shelf = database.transaction(SHELF, "readwrite").objectStore(SHELF);
    database.close();
    return await work(shelf);
  } catch {
    return undefined;
  }
}

/** Returns the file's id. Ids sort by age. */
export function addFile(file: Blob): string {
  const id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  inMemory.set(id, file);
  return id;
}

export async function keepFile(id: string): Promise<void> {
  const file = inMemory.get(id);
  if (!file || file.size > LARGEST_KEPT) return;
  await withShelf(async (shelf) => {
    if (!(await done(shelf.count(id)))) shelf.put(file, id);
    for (const old of (await done(shelf.getAllKeys())).slice(0, -MOST_KEPT)) shelf.delete(old);
  });
}

export async function findFile(id: string): Promise<Blob | undefined> {
  return inMemory.get(id) ?? withShelf((shelf) => done(shelf.get(id) as IDBRequest<Blob | undefined>));
}

/** Only for a file that the eye has decoded, and so has found to be within the limits. */
export function bitmapOf(id: string): Promise<ImageBitmap | undefined> {
  if (decoded?.id !== id) {
    decoded = {
      id,
      bitmap: findFile(id)
        .then((file) => file && createImageBitmap(file))
        .catch(() => undefined),
    };
  }
  return decoded.bitmap;
}

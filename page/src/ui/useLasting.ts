import { useEffect, useState } from "preact/hooks";

/** Whether `condition` has held for long enough to be worth showing. */
export function useLasting(condition: boolean): boolean {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = condition ? setTimeout(() => setLasted(true), 150) : undefined;
    return () => clearTimeout(timer);
  }, [condition]);
  return condition && hasLasted;
}

/** Keeps the results that were asked for last. A failure is not kept. */
export class Recent<T> {
  readonly #kept = new Map<string, Promise<T>>();

  constructor(
    readonly size: number,
    readonly release?: (value: T) => unknown,
  ) {}

  get(key: string, make: () => Promise<T>): Promise<T> {
    const value = this.#kept.get(key) ?? make();
    this.#kept.delete(key);
    this.#kept.set(key, value);
    value.catch(() => this.#kept.delete(key));
    for (const [oldKey, old] of [...this.#kept].slice(0, -this.size)) {
      this.#kept.delete(oldKey);
      old.then(this.release, () => undefined);
    }
    return value;
  }
}

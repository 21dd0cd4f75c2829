/** One language's words for everything that the server sends in English. */
export interface Translation {
  /** Templates, by a phrase's key. */
  phrases: Record<string, string>;
  /** The names of components and terms, by id. */
  names: Record<string, string>;
  /** The texts of components, by id. */
  texts: Record<string, string>;
}

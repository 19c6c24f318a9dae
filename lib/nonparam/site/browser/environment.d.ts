// What a page has besides the standard browser objects.

interface Window {
  /** Only on pages with mathematics. Until MathJax has loaded, it holds just the settings. */
  MathJax?: {
    startup?: { promise?: Promise<void> };
    typesetPromise(parts: Element[]): Promise<void>;
  };
}

// From Sphinx's language_data.js, on the search page.
declare const stopwords: string[];
declare class Stemmer {
  stemWord(word: string): string;
}

interface HTMLElementEventMap {
  /** Sent by quiz.js. */
  answered: CustomEvent<{ passed: boolean | null }>;
}

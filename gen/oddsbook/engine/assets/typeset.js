// Runs beside KaTeX in the build's JavaScript engine.

/** Sets `typeset`, which gives [html, error, position] for each [tex, isDisplay]. */
globalThis.configure = (options, macros, linkScheme) => {
  for (const [name, tex] of Object.entries(macros)) katex.__defineMacro(name, tex);

  /** KaTeX would print an untrusted command in red and carry on. */
  function trust({ command, url = "" }) {
    const isWeb = options.trust === "links" && /^(https?:|[^:]*$)/.test(url);
    if (options.trust === true || (command === "\\href" && (isWeb || url.startsWith(linkScheme)))) {
      return true;
    }
    throw new Error(`${command} is not allowed in a formula`);
  }

  // KaTeX's default mode silently drops line breaks in display math.
  const strict = options.strict ? (code) => code !== "newLineInDisplayMode" : "ignore";
  globalThis.typeset = (formulas) =>
    formulas.map(([tex, displayMode]) => {
      try {
        return [katex.renderToString(tex, { ...options, displayMode, strict, trust }), "", 0];
      } catch (error) {
        return ["", error.rawMessage ?? error.message, error.position ?? -1];
      }
    });
  return null;
};

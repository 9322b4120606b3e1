// Python sends the styles with a session's first screen, so that nothing is seen without them. This keeps them.

const link = Object.assign(document.createElement("link"), {
  rel: "stylesheet",
  href: new URL("../styles.css", import.meta.url),
});

export const styled = new Promise((resolve) => {
  link.onerror = resolve;
  link.onload = () => {
    for (const style of document.querySelectorAll("body style")) {
      if (style.textContent.startsWith("/* first */")) style.disabled = true; // or each rule is matched twice
    }
    resolve();
  };
});

document.body.append(link);

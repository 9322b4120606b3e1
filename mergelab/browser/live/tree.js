// Brings the page into line with the tree that Python sent. What has not changed stays, with its focus and step.

/** By element: its node as it was last drawn, and the board or player in it. */
const drawn = new WeakMap();

export class Tree {
  #send;
  #modules;
  #page;

  constructor(send, modules) {
    [this.#send, this.#modules] = [send, modules];
  }

  /** While `waiting` for work, what the body lacks stays on screen, faded, so that nothing in it is lost. */
  show(parts, page, waiting) {
    if (page !== this.#page) this.#fill(document.getElementById("body"), []);
    this.#page = page;
    document.querySelector("main").className = `group named-page_${page}`;
    for (const name of ["header", "top", "notices", "body", "dialog"]) {
      this.#fill(document.getElementById(name), parts[name] ?? [], waiting && name === "body");
    }
    for (const dialog of document.querySelectorAll("dialog:not([open])")) dialog.showModal();
  }

  #fill(parent, nodes, waiting = false) {
    const old = new Map([...parent.children].filter((child) => drawn.has(child)).map((child) => [drawn.get(child).node.key, child]));
    const keys = new Set(nodes.map((node) => node.key));
    for (const [key, child] of old) {
      if (keys.has(key)) continue;
      if (waiting && !key.startsWith("waiting")) child.dataset.stale = "";
      else remove(child);
    }
    let before = null;
    for (const node of nodes) {
      const element = old.get(node.key) ?? document.createElement(node.tag ?? "div");
      // To move an element would take its focus away, so one that is already in order stays.
      const isInOrder = element.isConnected && (!before || before.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
      if (!isInOrder) parent.insertBefore(element, before ? before.nextSibling : parent.firstChild);
      this.#draw(element, node, waiting);
      before = element;
    }
  }

  #draw(element, node, waiting) {
    const { node: last, instance } = drawn.get(element) ?? {};
    const mounted = node.module && (instance ?? this.#modules[node.module](element.appendChild(document.createElement("div"))));
    drawn.set(element, { node, instance: mounted });
    delete element.dataset.stale;
    for (const name of Object.keys({ ...last?.attributes, ...node.attributes })) {
      if (!(name in node.attributes)) element.removeAttribute(name);
      else if (node.attributes[name] !== last?.attributes[name]) element.setAttribute(name, node.attributes[name]);
    }
    const page = this.#page;
    if (mounted) mounted.update(node.data, (action) => this.#send(action, page));
    else if (node.children) this.#fill(element, node.children, waiting);
    else if (node.html !== last?.html) patch(element, node.html);
  }
}

function remove(element) {
  for (const each of [element, ...element.querySelectorAll(".mounted")]) drawn.get(each)?.instance?.destroy();
  element.close?.(); // a dialog gives the focus back
  element.remove();
}

/** A control keeps its elements where it can, for the user may be in the middle of typing or of a click. */
function patch(element, html) {
  const wanted = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  if (element.querySelector("[data-send]")) morph(element, wanted);
  else element.replaceChildren(wanted);
}

function morph(parent, wanted) {
  const [now, then] = [[...parent.childNodes], [...wanted.childNodes]];
  now.slice(then.length).forEach((child) => child.remove());
  then.forEach((child, at) => {
    const old = now[at];
    if (!old) return parent.append(child);
    if (old.nodeName !== child.nodeName) return old.replaceWith(child);
    if (!old.attributes) return (old.data = child.data);
    for (const { name } of [...old.attributes]) if (!child.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of child.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    morph(old, child);
  });
}

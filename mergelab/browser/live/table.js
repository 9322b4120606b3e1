// A long table that can be sorted. Its rows are drawn as the user scrolls to them.

const ROWS_AT_ONCE = 200;

export class Table {
  #columns = [];
  #source;
  #order = [];
  #sorted = {};

  constructor(root) {
    this.root = Object.assign(root, { className: "long-table scrolls", tabIndex: 0, role: "group" });
    root.addEventListener("scroll", () => root.scrollTop + 2 * root.clientHeight > root.scrollHeight && this.#more());
  }

  update({ label, columns }) {
    const source = JSON.stringify(columns);
    if (source === this.#source) return;
    [this.#source, this.#columns, this.root.ariaLabel] = [source, columns, label];
    this.#sort(null);
  }

  destroy() {}

  #sort(column) {
    const sign = this.#sorted.column === column ? -this.#sorted.sign : 1;
    this.#sorted = { column, sign };
    this.#order = this.#columns[0].cells.map((_, row) => row);
    const { numbers, cells } = column ?? {};
    if (column) this.#order.sort((a, b) => sign * (numbers ? numbers[a] - numbers[b] : cells[a].localeCompare(cells[b])));
    const table = Object.assign(document.createElement("table"), { className: "figures" });
    table.createTHead().insertRow().append(...this.#columns.map((each) => this.#heading(each)));
    table.createTBody();
    this.root.replaceChildren(table);
    this.root.querySelector("[aria-sort] button")?.focus();
    this.#more();
  }

  #heading(column) {
    const cell = Object.assign(document.createElement("th"), { scope: "col", className: column.numbers ? "" : "words" });
    if (column === this.#sorted.column) cell.ariaSort = this.#sorted.sign > 0 ? "ascending" : "descending";
    const onclick = () => this.#sort(column);
    cell.append(Object.assign(document.createElement("button"), { className: "plain", textContent: column.heading, onclick }));
    return cell;
  }

  #more() {
    const body = this.root.querySelector("tbody");
    for (const number of this.#order.slice(body.rows.length, body.rows.length + ROWS_AT_ONCE)) {
      const row = body.insertRow();
      for (const { cells, numbers } of this.#columns) {
        Object.assign(row.insertCell(), { textContent: cells[number], className: numbers ? "" : "words" });
      }
    }
  }
}

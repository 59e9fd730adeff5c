import { By, until } from "selenium-webdriver";

const PATIENCE_MS = 60_000;

/** The app's window, used as a person would: by what it shows, with pointer and keys. */
export class AppWindow {
  constructor(driver) {
    this.driver = driver;
  }

  find(locator) {
    return this.driver.wait(until.elementLocated(locator), PATIENCE_MS, undefined, 20);
  }

  /** Clicks the screen's tab of that name, or else the last button whose label begins with it. */
  async click(name) {
    const label = `starts-with(normalize-space(), "${name}") or starts-with(@aria-label, "${name}")`;
    const last = await this.find(By.xpath(`(//button[not(@disabled)][${label}])[last()]`));
    const exact = await this.driver.findElements(By.xpath(`//header/nav/button[normalize-space() = "${name}"]`));
    await (exact[0] ?? last).click();
  }

  press(...keys) {
    return this.driver
      .actions()
      .sendKeys(...keys)
      .perform();
  }

  pressWith(modifier, ...keys) {
    return this.driver
      .actions()
      .keyDown(modifier)
      .sendKeys(...keys)
      .keyUp(modifier)
      .perform();
  }

  /** The text of the parts of the window that match a selector. */
  text(selector = "body") {
    const script = "return [...document.querySelectorAll(arguments[0])].map((part) => part.innerText).join('\\n')";
    return this.driver.executeScript(script, selector);
  }

  /** The marks that are drawn, as a screen reader names them: "accepted Material: steel". */
  marks(selector = "[role=option]") {
    const script = "return [...document.querySelectorAll(arguments[0])].map((mark) => mark.getAttribute('aria-label'))";
    return this.driver.executeScript(script, selector);
  }

  async selected() {
    return (await this.marks("[role=option][aria-selected=true]"))[0];
  }

  /** The middle of a mark's tag or label. */
  async pointOfMark(name) {
    const { x, y, width, height } = await (await this.find(By.css(`[aria-label="${name}"] text`))).getRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  }

  /** The middle of the first place where the paper has a word. */
  pointOfWord(word) {
    const script = `
      const [word] = arguments;
      const text = [...document.querySelectorAll("article span")].find((line) => line.textContent.includes(word)).firstChild;
      const range = new Range();
      range.setStart(text, text.data.indexOf(word));
      range.setEnd(text, text.data.indexOf(word) + word.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };`;
    return this.driver.executeScript(script, word);
  }

  async clickMark(name) {
    await this.driver
      .actions()
      .move({ ...(await this.pointOfMark(name)), duration: 0 })
      .click()
      .perform();
  }

  drag(from, to) {
    const halfway = { x: Math.round((from.x + to.x) / 2), y: Math.round((from.y + to.y) / 2) };
    return this.driver.actions().move(from).press().move(halfway).move(to).release().perform();
  }
}

// Says why the game cannot start, in the cases where its own scripts never get to run: the page was opened from a
// folder, the browser is too old, or the scripts do not arrive. It is written in the JavaScript of 2009, which any
// browser can read, and is no module, since a page in a folder may load none.

(function () {
  var STALL_MS = 20000;
  // A program with one function, which returns a vector and takes a reference.
  var PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 111, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

  /**
   * @param {string} text
   * @param {boolean} isFinal Whether it is no use to wait.
   */
  function say(text, isFinal) {
    var message = document.getElementById("message");
    var wayOn = document.getElementById("way-on");
    var progress = document.getElementById("progress");
    var cards = document.getElementById("cards");
    if (!message || !wayOn || !progress || !cards || message.getAttribute("role") === "alert") return;

    message.textContent = text;
    wayOn.hidden = false;
    if (isFinal) {
      message.setAttribute("role", "alert");
      progress.hidden = true;
      cards.hidden = true;
    }
  }

  if (location.protocol === "file:") {
    say(
      "This game needs a web host: a browser will not run it from a folder.\n" +
        "To play it on this computer, run “executor serve FOLDER” from the designer’s kit, or choose " +
        "Export, The Whole Arcade as a Web Site in the editor.\n" +
        "To publish it, upload this folder to a host such as itch.io or GitHub Pages.",
      true
    );
    return;
  }

  if (!window.WebAssembly || !WebAssembly.validate(new Uint8Array(PROBE)) || !("TransformStream" in window)) {
    say("This browser is too old for the game, or has WebAssembly switched off. It needs Chrome or Edge 96, Firefox 102, or Safari 16.4.", true);
    return;
  }

  // The scripts watch the rest of the download themselves, once they are here.
  var stall = setTimeout(function () {
    say("The download has stalled. Check your connection.", false);
  }, STALL_MS);
  // The names of this export's scripts all end alike, so a stranger's error is not taken for one of theirs.
  var ownScript = /** @type {HTMLScriptElement} */ (document.currentScript);
  var ownEnd = ownScript.src.replace(/^.*\/preflight/, "");
  /** @param {ErrorEvent} event */
  function sayUnreadable(event) {
    if (event.filename.slice(-ownEnd.length) === ownEnd) {
      say("Could not download the game: its scripts did not arrive whole.", true);
    }
  }
  addEventListener("error", sayUnreadable);

  addEventListener("scripts-arrived", function () {
    clearTimeout(stall);
    removeEventListener("error", sayUnreadable);
  });
})();

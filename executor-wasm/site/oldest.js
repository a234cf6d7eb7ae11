// Tells a browser that is too old for the game so. It is written in the JavaScript of 2009, which any of them can read.

(function () {
  // A program with one function, which returns a vector and takes a reference.
  var probe = [0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 111, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  if (window.WebAssembly && WebAssembly.validate(new Uint8Array(probe)) && "TransformStream" in window) return;
  var message = document.getElementById("message");
  var wayOn = document.getElementById("way-on");
  var progress = document.getElementById("progress");
  if (!message || !wayOn || !progress) return;
  message.textContent = "This browser is too old for the game, or has WebAssembly switched off. It needs Chrome or Edge 96, Firefox 102, or Safari 16.4.";
  message.setAttribute("role", "alert");
  progress.hidden = true;
  wayOn.hidden = false;
})();

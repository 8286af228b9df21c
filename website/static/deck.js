const LARGEST = 36, SMALLEST = 22; // Sizes of text, in pixels.

function overflows(body) {
  const squeezed = [...body.querySelectorAll("figure")].some((figure) => figure.clientHeight < 400);
  return squeezed || body.scrollHeight > body.clientHeight + 1 || body.scrollWidth > body.clientWidth + 1;
}

// Makes the text as large as fits. A slide that is too full even at the smallest size is marked.
function fit(section) {
  const body = section.querySelector(".body");
  section.style.display = "block";
  const fits = () => {
    for (let size = LARGEST; size >= SMALLEST; size--) {
      body.style.fontSize = `${size}px`;
      if (!overflows(body)) return true;
    }
  };
  if (!fits()) {
    body.classList.add("wrapped"); // Wrapping spoils printed columns, so it comes last.
    fits();
  }
  section.toggleAttribute("data-overflows", overflows(body));
  section.style.display = "";
}

// An animation plays from the moment that the page loads, so its slide must start it again.
function restartAnimations({ currentSlide }) {
  for (const button of currentSlide.querySelectorAll(".coursekit-player button")) {
    if (button.textContent !== "Pause") continue;
    const range = button.parentElement.querySelector("input");
    range.value = range.max;
    range.dispatchEvent(new Event("input"));
    button.click();
  }
}

window.MathJax = {
  // The menu offers features from the web, and the speaker's window would show each formula twice.
  options: { enableMenu: false, menuOptions: { settings: { assistiveMml: false } } },
  startup: {
    async pageReady() {
      await MathJax.startup.defaultPageReady();
      document.querySelectorAll(".slides > section").forEach(fit);
      Reveal.on("slidechanged", restartAnimations);
      Reveal.initialize({
        width: 1280, height: 720, margin: 0, center: false, hash: true, hashOneBasedIndex: true,
        slideNumber: "c/t", controls: false, transition: "none", scrollActivationWidth: null,
        plugins: [RevealNotes],
      });
    },
  },
};

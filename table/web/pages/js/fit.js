// Nobody can scroll a television, so whatever overflows there is drawn smaller.

const SMALLEST = 0.4;
const STEP = 0.04;

function fit() {
  for (const box of document.querySelectorAll(".shared .fits")) {
    let scale = 1;
    do box.style.setProperty("--fit", scale);
    while (box.scrollHeight > box.clientHeight + 1 && (scale -= STEP) >= SMALLEST);
  }
}

export const fitSoon = () => requestAnimationFrame(fit);
addEventListener("resize", fitSoon);

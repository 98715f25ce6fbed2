for (const story of document.querySelectorAll(".story")) {
  const slider = story.querySelector("input");
  const list = story.querySelector("ol");
  const show = () => {
    const shown = slider.valueAsNumber;
    [...list.children].forEach((line, index) => {
      line.hidden = index >= shown;
      line.classList.toggle("now", index === shown - 1);
    });
    story.querySelector("output").textContent = `${shown} of ${slider.max}`;
    list.scrollTop = list.scrollHeight;
  };
  for (const button of story.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      slider.valueAsNumber += Number(button.dataset.step);
      show();
    });
  }
  slider.addEventListener("input", show);
  story.querySelector(".controls").hidden = false;
  show();
}

// One face for every kind of recording. Nothing is asked of another site until the reader presses play.

const YOUTUBE = "https://www.youtube-nocookie.com";
const YOUTUBE_PLAYING = 1;

/** Calls `onTime(seconds)` as the recording plays. Returns a function that moves it to a second. */
export function connectPlayer(root, onTime = () => {}) {
  if (!root) return () => {};
  const media = root.querySelector("audio, video");
  const link = root.querySelector("a[data-link]");

  function pointLink(seconds) {
    if (!link?.dataset.link.includes("{second}")) return;
    link.href = link.dataset.link.replace("{second}", Math.floor(seconds));
    link.querySelector("time").textContent = timestamp(seconds);
  }

  function played(seconds) {
    pointLink(seconds);
    onTime(seconds);
  }

  let seekPlayer = () => {};
  if (media) seekPlayer = connectMedia(media, root.querySelector(".unplayable"), played);
  else if (root.dataset.youtube) seekPlayer = connectYouTube(root, link, played);

  return (seconds) => {
    seekPlayer(seconds);
    pointLink(seconds);
  };
}

export function timestamp(seconds) {
  const pad = (value) => String(Math.floor(value)).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${pad((seconds / 60) % 60)}:${pad(seconds % 60)}`;
}

function connectMedia(media, notice, onTime) {
  const showFailure = () => (notice.hidden = !media.error);
  showFailure(); // it may have failed before this script ran
  for (const event of ["error", "loadedmetadata"]) media.addEventListener(event, showFailure);
  let wanted = null;
  const seek = (seconds) => {
    wanted = media.readyState ? null : seconds;
    if (media.readyState) media.currentTime = seconds;
  };
  media.addEventListener("loadedmetadata", () => wanted !== null && seek(wanted));
  media.addEventListener("timeupdate", () => media.seeking || onTime(media.currentTime));
  return seek;
}

// Talks to the frame by messages, so that YouTube's script never runs in this site's pages.
function connectYouTube(root, link, onTime) {
  let frame = null;
  let start = Number(root.dataset.start) || 0;
  let state = null;
  const send = (message) => frame.contentWindow.postMessage(JSON.stringify(message), YOUTUBE);

  link.addEventListener("click", (event) => {
    if (frame || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const options = { start: Math.floor(start), autoplay: 1, enablejsapi: 1, origin: location.origin };
    frame = Object.assign(document.createElement("iframe"), {
      src: `${YOUTUBE}/embed/${root.dataset.youtube}?${new URLSearchParams(options)}`,
      title: "Recording of the meeting",
      allow: "autoplay; fullscreen",
      referrerPolicy: "strict-origin-when-cross-origin", // YouTube refuses to play without a referrer
    });
    const greet = (tries) => {
      if (state !== null || !tries) return;
      send({ event: "listening", id: 1, channel: "widget" });
      setTimeout(greet, 250, tries - 1);
    };
    frame.addEventListener("load", () => greet(40));
    root.prepend(frame);
    link.firstChild.textContent = "Open on YouTube at ";
  });

  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame?.contentWindow || origin !== YOUTUBE) return;
    const { info } = JSON.parse(data);
    state = info?.playerState ?? state ?? -1;
    if (state === YOUTUBE_PLAYING && typeof info?.currentTime === "number") onTime(info.currentTime);
  });

  return (seconds) => {
    start = seconds;
    if (frame) send({ event: "command", func: "seekTo", args: [seconds, true] });
  };
}

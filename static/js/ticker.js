// A worker's timer keeps its pace in a hidden tab, where a page's slows to once a minute.
setInterval(() => postMessage(null), 2000);

// boardgame.io's in-memory server as a black box, under the load that crates/server/bench/rate.rs gives ours.
// Prints its moves for each second of processor time. BOARDGAME names the folder where it is installed.
//   node boardgame.js GAMES WAVES

import { fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const peer = createRequire(`${process.env.BOARDGAME}/`);
const MOVES = 24;

// Less work than our 5 x 5, which also counts the threes.
const game = {
  name: "five",
  setup: () => ({ cells: Array(25).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
  moves: {
    place: {
      // So that a client's state moves on only when the server says so.
      client: false,
      move({ G, playerID }, cell) {
        if (G.cells[cell] !== null) return peer("boardgame.io/core").INVALID_MOVE;
        G.cells[cell] = playerID;
      },
    },
  },
  endIf: ({ G }) => (G.cells.filter((cell) => cell !== null).length === MOVES ? { draw: true } : undefined),
};

async function serve() {
  const server = peer("boardgame.io/server").Server({ games: [game], origins: [] });
  // Its `run` takes only a port, and would listen on every address.
  const listen = server.app.listen.bind(server.app);
  server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
  const { appServer } = await server.run({ port: 0 });
  process.on("message", () => process.send(process.cpuUsage()));
  process.on("disconnect", () => process.exit());
  process.send(appServer.address().port);
}

/** Resolves once every client's state passes the test. */
function all(clients, test) {
  const one = async (client) => {
    let stop;
    await new Promise((resolve) => (stop = client.subscribe((state) => state && test(state) && resolve())));
    stop();
  };
  return Promise.all(clients.map(one));
}

async function seat(port, matchID) {
  const multiplayer = peer("boardgame.io/multiplayer").SocketIO({ server: `127.0.0.1:${port}`, socketOpts: { transports: ["websocket"], forceNew: true } });
  const clients = [];
  for (const playerID of ["0", "1"]) {
    const client = peer("boardgame.io/client").Client({ game, multiplayer, matchID, playerID, debug: false });
    client.start();
    await all([client], (state) => state.isConnected);
    clients.push(client);
  }
  return clients;
}

async function playOut(clients) {
  for (let move = 0; move < MOVES; move++) {
    clients[move % 2].moves.place(move);
    await all(clients, (state) => state._stateID > move);
  }
  if (!clients.every((client) => client.getState().ctx.gameover)) throw new Error("a game did not end");
}

async function measure(games, waves) {
  const server = fork(fileURLToPath(import.meta.url), ["serve"], { stdio: ["ignore", "ignore", "inherit", "ipc"] });
  const [port] = await once(server, "message");
  const used = async () => {
    server.send("usage");
    const [{ user, system }] = await once(server, "message");
    return (user + system) / 1e6;
  };
  let seconds = 0;
  // The first wave warms it up.
  for (let wave = 0; wave <= waves; wave++) {
    const matches = await Promise.all(Array.from({ length: games }, (_, number) => seat(port, `${wave}-${number}`)));
    const before = await used();
    await Promise.all(matches.map(playOut));
    if (wave > 0) seconds += (await used()) - before;
    for (const client of matches.flat()) client.stop();
  }
  console.log((games * waves * MOVES) / seconds);
  process.exit();
}

process.env.NODE_ENV = "production";
setTimeout(() => process.exit(1), 300_000).unref();
await (process.argv[2] === "serve" ? serve() : measure(Number(process.argv[2]), Number(process.argv[3])));

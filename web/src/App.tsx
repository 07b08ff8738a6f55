// Chooses the screen that the address names.

import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { Home } from "./home/Home";
import { FileOpener, RecordChooser } from "./home/opening";
import { gameNamed, isHost, useConnection, welcome } from "./net/server";
import { Play } from "./play/Play";
import { redirect, useRoute } from "./route";
import { Setup } from "./setup/Setup";
import { shelved } from "./shelf";
import { Editor } from "./study/Editor";
import { StudyScreen } from "./study/StudyScreen";
import { Trainer } from "./study/Trainer";
import { Notices } from "./ui/notices";
import { Message } from "./ui/Page";
import { Watch } from "./watch/Watch";

/** Where the command's link leads: to its FILE, its game, or home. */
function Start() {
  useLayoutEffect(() => {
    const { file, game } = welcome();
    if (isHost() && file) redirect(file.kind === "tournament" ? "watch" : "file");
    else if (isHost() && game) redirect("new", game);
    else redirect();
  }, []);
  return null;
}

function Screen({ route }: { route: string[] }) {
  const [error] = useErrorBoundary();
  if (error) return <Message title="This screen has failed">{`Your games are saved. ${error}`}</Message>;
  const [name, key = "", from] = route;
  if (name === "start") return <Start />;
  if (name === "play") return <Play id={key} />;
  if (!name || !isHost()) return <Home />;
  if (name === "watch") return <Watch />;
  if (name === "file") return <FileOpener />;

  const game = name === "new" && gameNamed(key);
  if (game) return <Setup game={game} from={shelved("spot", from)} />;
  const study = name === "study" && shelved("study", key);
  if (study) return <StudyScreen id={key} study={study} />;
  const spot = name === "edit" && shelved("spot", key);
  if (spot) return <Editor spot={spot} />;
  const tasks = name === "puzzles" && shelved("tasks", key);
  if (tasks) return <Trainer tasks={tasks} />;
  const records = name === "records" && shelved("records", key);
  if (records) return <RecordChooser {...records} />;
  return <Message title="There is nothing here">The address is mistyped, or it is too old.</Message>;
}

export function App() {
  const connection = useConnection();
  const route = useRoute();
  if (connection.status === "refused") {
    return (
      <Message title="This page needs a new link" isDeadEnd>
        Open the link that <code>engine serve</code> printed, or scan its QR code again. Your games are saved.
      </Message>
    );
  }
  const isOffline = connection.status === "connecting";
  const isReady = connection.welcome && !(isOffline && route[0] === "start");
  return (
    <>
      {isReady && <Screen key={route.join("/")} route={route} />}
      <div role="status">
        {isOffline && <p class="offline">Looking for Gamehouse… Your games are saved. Is it still running?</p>}
      </div>
      <Notices />
    </>
  );
}

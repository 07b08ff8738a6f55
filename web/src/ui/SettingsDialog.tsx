import { changeSettings, useSettings } from "../settings";
import { Dialog } from "./Dialog";
import { Segments, Switch } from "./fields";

const THEMES = [
  ["auto", "Auto"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

const SPEEDS = [
  [0.6, "Slow"],
  [1, "Normal"],
  [2, "Fast"],
  [0, "Off"],
] as const;

export function SettingsDialog({ onClose }: { onClose: () => void }) {
  const { theme, speed, sound, autoForced, autoRoll, autoBearOff, tutor } = useSettings();
  return (
    <Dialog title="Settings" onClose={onClose}>
      <Segments label="Colours" value={theme} options={THEMES} onChange={(theme) => changeSettings({ theme })} />
      <Segments<number>
        label="Animation"
        value={speed}
        options={SPEEDS}
        onChange={(speed) => changeSettings({ speed })}
      />
      <Switch label="Sound" value={sound} onChange={(sound) => changeSettings({ sound })} />
      <Switch
        label="Move for me when there is no choice"
        value={autoForced}
        onChange={(autoForced) => changeSettings({ autoForced })}
      />
      <Switch label="Roll the dice for me" value={autoRoll} onChange={(autoRoll) => changeSettings({ autoRoll })} />
      <Switch
        label="Bear off for me in a race"
        value={autoBearOff}
        onChange={(autoBearOff) => changeSettings({ autoBearOff })}
      />
      <Switch label="Warn me before a big mistake" value={tutor} onChange={(tutor) => changeSettings({ tutor })} />
    </Dialog>
  );
}

import { Icon } from "../controls/Icon.tsx";
import { Menu, MenuItem } from "../controls/Menu.tsx";
import { open } from "../state/actions.ts";
import { opening } from "../state/engine.ts";
import { openEvolution } from "../state/evolution.ts";
import { exampleWork } from "../state/examples.ts";

const groups = [...new Set(opening.examples.map(({ group }) => group))];

export function ExamplesMenu() {
  const button = (
    <>
      Examples <Icon name="down" />
    </>
  );
  return (
    <Menu button={button}>
      {groups.map((group) => (
        <section key={group}>
          <h2>{group}</h2>
          {opening.examples
            .filter((example) => example.group === group)
            .map((example) => (
              <MenuItem
                key={example.key}
                title={example.title}
                detail={example.blurb}
                onChoose={() => open(exampleWork(example))}
              />
            ))}
        </section>
      ))}
      <section>
        <h2>Your own</h2>
        <MenuItem
          title="Evolve a sequence"
          detail="Draw a shape, and find letters whose curve follows it"
          onChoose={openEvolution}
        />
      </section>
    </Menu>
  );
}

/** The bridge methods behind the linked 2D views. */
export type PanelMethods = Record<never, never>;

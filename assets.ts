/** Holds `web/`, `model/` and `fixtures/`: the project's folder, or that of the bundle, which has the same layout. */
export const ROOT_FOLDER: string = import.meta.dirname!;

export const ERROR_STATUS = {
  bad_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  bad_input: 422,
  too_many: 429,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/**
 * A fault that the user can mend. Its message is shown as it is, so it names the cause and what to
 * do.
 */
export class UserError extends Error {
  override name = "UserError";
  /** Values of a request's fields, by field, any of which may mend it. */
  choices?: Record<string, string[]>;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }

  withChoices(choices: Record<string, string[]>): this {
    this.choices = choices;
    return this;
  }
}

/**
 * By name, because the site's bundles and the scoring processes each have their own copy of the
 * class.
 */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === "UserError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export const INTERNAL_MESSAGE = "Something went wrong on our side. Please try again.";

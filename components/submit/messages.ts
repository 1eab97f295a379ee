export const SESSION_ENDED =
  "Your session has ended. Sign in again in a new tab, and then press the button again.";

export const UPLOAD_EXPIRED =
  "The upload has expired, so your files are being sent again. Press the button once they are checked.";

export const UPLOAD_EXPIRED =
  "The upload has expired, so your files are being sent again. Press the button once they are checked.";

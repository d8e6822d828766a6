/** The emoticon that stands for each face or heart emoji, as the SentiStorm thesis asks (table 4.1). */
const EMOJI_BY_EMOTICON: Record<string, string> = {
  ':)': '😃😊☺🙂😇😌🤗😺😎😋🥳🤩',
  ':D': '😀😁😄😆😂🤣😅😸😹',
  ';)': '😉😏',
  ':P': '😛😜😝🤪',
  ':*': '😘😗😙😚😽',
  '<3': '😍🥰😻❤♥💕💖💗💓💞💘💝💙💚💛💜🧡🤍',
  '</3': '💔',
  ':(': '😒😞😔😟🙁☹😣😖😫😩😓😥😰😨😧😦🤢🤮',
  ":'(": '😢😭😿',
  '>:(': '😠😡🤬😤👿😾',
  ':/': '😕🙄😬',
  ':|': '😐😑😶',
  ':O': '😮😯😲😱😳🙀',
};

const EMOTICONS = new Map(
  Object.entries(EMOJI_BY_EMOTICON).flatMap(([emoticon, faces]) => [...faces].map((face) => [face, emoticon] as const)),
);

/** The emoticon for a face or a heart; any other emoji stays as it is. */
export function toEmoticon(emoji: string): string {
  return EMOTICONS.get(emoji.replace('\ufe0f', '')) ?? emoji;
}

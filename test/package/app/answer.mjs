import * as sentiwasm from 'sentiwasm';
import * as accurate from 'sentiwasm/accurate';
import answers from './answers.cjs';

export const answer = () => answers(sentiwasm, accurate);

// Reads {answerKey, responses} from stdin, and writes the verdict on each response.
import { json } from "node:stream/consumers";
import { gradeAnswer } from "../../src/lloydlab/practice/views/web/answer_grading.js";

const { answerKey, responses } = await json(process.stdin);
const verdicts = responses.map((response) => gradeAnswer(answerKey, response).verdict);
console.log(JSON.stringify(verdicts));

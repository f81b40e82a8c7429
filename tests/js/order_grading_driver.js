// Reads {lines, orders} from stdin, and writes the feedback message for each order.
import { json } from "node:stream/consumers";
import { gradeLineOrder } from "../../src/lloydlab/practice/views/web/order_grading.js";

const { lines, orders } = await json(process.stdin);
const messages = orders.map((order) => gradeLineOrder(lines, order).messageHtml);
console.log(JSON.stringify(messages));
